"""Runs a torch script and its port side by side for `torchport verify`. See docs/verify.md.

The original leads: it sends what each statement computed. The port follows, and compares.
"""
