"""Reading card files as people keep them."""
