"""NOVA Groupe: a range of speakers, made in two workshops and sold in three markets."""
