"""The home page."""

from dashboard.course.home import show_home

show_home()
