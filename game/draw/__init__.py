"""A view and a camera into pixels, with no window."""
