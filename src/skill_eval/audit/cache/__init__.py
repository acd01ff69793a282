"""Results that are kept between runs, and used again if nothing that led to them has changed."""
