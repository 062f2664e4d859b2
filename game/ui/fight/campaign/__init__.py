"""The campaign from the fight's screen: travelling, the party's page and the journal."""
