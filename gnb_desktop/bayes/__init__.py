"""The maths: a prior, and one fitted likelihood for each column."""
