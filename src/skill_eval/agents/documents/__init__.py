"""Read PDF, Word, Excel and PowerPoint files and images, for checks, judges and agents."""
