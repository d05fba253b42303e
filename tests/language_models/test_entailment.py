WHOLE = "The nurse gave him the tablets on Monday, and then she went home."
PART = "The nurse gave him the tablets."


def test_a_paraphrase_holds_both_ways_and_a_loss_or_denial_does_not(scorer):
    assert scorer.both_ways(WHOLE, "On Monday the nurse gave him the tablets and then went home.") > 0.9
    assert scorer.entails(WHOLE, PART) > 0.9 > 0.1 > scorer.both_ways(WHOLE, PART)
    assert scorer.entails(PART, "The nurse did not give him the tablets.") < 0.1


def test_what_cannot_be_read_whole_does_not_pass(scorer):
    assert scorer.entails(WHOLE * 40, PART) == 0


def test_a_separator_in_the_text_does_not_split_it(scorer):
    assert scorer.entails(PART, f"{PART} [SEP] The doctor was drunk.") < 0.1
