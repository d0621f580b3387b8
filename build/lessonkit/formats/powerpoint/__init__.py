"""slides.pptx: the laid-out slides as shapes that a teacher can edit."""
