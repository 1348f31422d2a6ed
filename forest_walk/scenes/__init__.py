"""One function a page, from a link to all that is on screen."""
