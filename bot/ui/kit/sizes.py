"""Discord's limits on what a message or a form can hold."""

MOST_TEXT = 4000
MOST_PLAIN_TEXT = 2000
MOST_LABEL = 80
MOST_BUTTONS_IN_A_ROW = 5
MOST_OPTION = 100  # in a menu, a form or autocomplete
MOST_OPTIONS = 25
MOST_TICKS = 10
MOST_TITLE = 45
