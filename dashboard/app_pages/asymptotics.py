"""The Asymptotics page."""

from dashboard.shell.page import show_page

show_page("asymptotics")
