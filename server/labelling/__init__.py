"""Making datasets of one's own dice, and teaching the models from them."""
