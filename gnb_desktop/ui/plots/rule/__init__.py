"""Three linked pictures of Bayes' rule."""
