"""Offers that a company accepts, refuses or counters: their terms, entries and sequels."""
