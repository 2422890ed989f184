"""Pictures that draw the arrays that they are handed."""
