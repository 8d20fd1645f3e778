"""The games as OpenSpiel plays them."""
