"""What the four combat systems share: one interface, and the driver that plays through it."""
