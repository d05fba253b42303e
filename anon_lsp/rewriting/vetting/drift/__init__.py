"""The further checks for a sentence that was written afresh, where any word may have come or gone."""
