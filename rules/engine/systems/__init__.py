"""One module for each combat system, named as in `SystemName`."""
