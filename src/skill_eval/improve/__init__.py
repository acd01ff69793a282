"""Write skills and improve them, and measure the result on cases that had no say in it."""
