"""One module or folder for each kind of run: its plan, and the result that it computes."""
