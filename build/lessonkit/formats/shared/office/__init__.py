"""What the PowerPoint and Word formats share."""
