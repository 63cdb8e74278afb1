"""The codes and PINs by which a pupil is recognised."""
