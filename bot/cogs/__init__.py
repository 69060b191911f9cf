"""The commands and controls. Each declares its options, names one action and one card."""
