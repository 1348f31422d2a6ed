"""What the lessons share: the frame, controls, pictures, charts and words."""
