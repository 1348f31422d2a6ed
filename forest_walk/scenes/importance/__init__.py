"""Which features matter: two measures, and two ways to fool them."""
