"""What a student is told about a wrong number."""

from gnb_desktop.study.formatting.quantity import CommonMistake

BRACKETS = (
    "Check the brackets. Put them round all of a fraction’s top, all of its bottom, and all under a root."
)
CLOSE = "A wrong method can land this near, so check yours. If it holds, keep more digits as you work."
MORE_DIGITS = "Nearly. Give it with more digits."
PERCENT_SIGN = "Do you mean {}%? If so, type that, with its % sign."
PLAIN_NUMBER = "It is not {0}%. Did you mean the plain number {0}?"
OVER_ONE = "That is over 1, and a probability never is."
HINTS: dict[CommonMistake, str] = {
    "variance for sigma": "That comes from the variance σ² where σ belongs. Take the square root.",
    "sigma for variance": "That comes from σ where the variance σ² belongs.",
    "n for n - 1": "That comes from dividing by n. A sample’s variance divides by n − 1.",
    "prior forgotten": "That leaves out the prior. Weigh each likelihood by how common its class is.",
    "likelihood for posterior": "That is the likelihood, P(data | class). You want P(class | data).",
    "prior for posterior": "That is the prior, the chance before any clue. Now weigh it by the likelihood.",
    "density for probability": "That is the density, the curve’s height. A probability is an area.",
    "probability for density": "That is an area, so a probability. The density is the curve’s height.",
    "not normalised": "That is prior × likelihood. Now divide by the sum over all the classes.",
    "smoothing forgotten": "That is without smoothing. Add α to every count, and to the total for each.",
    "levels forgotten": "That adds α to the total only once. Add it once for each possible value.",
    "total not smoothed": "That adds α to the count alone. The total grows by α for each possible value.",
    "prior term forgotten": "That leaves out the prior. Its term belongs in the sum too.",
    "multiple for power": "That adds the ratio up, once for each copy. Multiply it by itself instead.",
    "complement": "That is the chance of the opposite. The one that you want makes it up to 100%.",
    "precision for recall": "That divides by the rows predicted to be in the class. Use those truly in it.",
    "recall for precision": "That divides by the rows truly in the class. Use those predicted to be in it.",
    "z for density": "That is z, the distance from the mean in σs. Now put it into the density’s formula.",
    "sigma left out": "That leaves out the 1/σ in front. A wider curve is lower, so divide by σ.",
    "exponent sign": "That has the wrong sign in the exponent. It is −z²/2, which is never above 0.",
    "odds for probability": "That divides one part by the rest. A probability divides it by the whole.",
    "earlier result forgotten": "That starts from the first prior. The earlier result has changed it.",
    "accuracy for one class": "That is the accuracy, over all the rows. This measure uses only some of them.",
    "wrong class": "That is about the rows of the other class. Check which class this measure counts.",
    "predicted for true total": "That divides by the rows predicted to be negative. Use all that truly are.",
    "wrong class and total": "That is about the rows predicted to be positive. Use the truly negative ones.",
    "precision for F1": "That is the precision alone. F1 combines it with the recall.",
    "recall for F1": "That is the recall alone. F1 combines it with the precision.",
    "mean for F1": "That averages precision and recall. F1 is twice their product, divided by their sum.",
    "hits not doubled": "That counts the true positives once. F1 counts them twice, above and below.",
}
