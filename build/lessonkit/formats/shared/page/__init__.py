"""What stands where on a sheet of paper. The PDFs, the handout on a screen and Word share it."""
