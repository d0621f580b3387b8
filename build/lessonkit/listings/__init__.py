"""Shows one program: as blocks, and as a file that students can run."""
