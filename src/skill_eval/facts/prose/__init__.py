"""Read documents: their layout, the orders that they give, and what they only mention."""
