"""Files of other formats, built at test time."""
