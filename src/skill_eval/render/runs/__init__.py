"""One module for each kind of run, which lays its result out as blocks."""
