"""The Python that also runs in browsers and in students' folders. It imports only the standard library."""
