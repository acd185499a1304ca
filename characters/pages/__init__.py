"""The code shared by pages that show themselves and take all of their forms at one URL."""
