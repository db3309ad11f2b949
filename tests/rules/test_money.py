import random

import pytest

from rules.money import MOST_DOLLARS, dollars, read_amount, read_price
from rules.refusal import Refusal

AMOUNTS = {
    0: ["0", "$0", "0.00"],
    30: ["30€", "30 €", "€30", "£30", "30 quid", "30$", " 30 ", "＄３０", "30,00", "30,-", "EUR 30", "030"],
    1000: ["1.000", "1,000", "1 000", "1\N{NO-BREAK SPACE}000", "1’000", "1k", "1 grand", "US$1,000"],
    1200: ["$1.200", "$ 1,200.00", "1.200,00 €", "1.2k", "1,2K", "12 hundred dollars", "1200 USD"],
    12_000: ["$12 000", "12\N{NARROW NO-BREAK SPACE}000 euros", "$12 thousand"],
    1_250_000: ["$1.25m", "1.25 million", "1.250.000", "12,50,000", "1 250 000,00"],
}


@pytest.mark.parametrize(("typed", "meant"), [(each, n) for n, ways in AMOUNTS.items() for each in ways])
def test_an_amount_reads_the_same_by_itself_and_in_a_line(typed, meant):
    assert read_amount(typed) == meant
    priced = read_price(f"the vase, {typed}")
    assert (priced.what, priced.dollars, priced.doubt) == ("the vase", meant, "")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("12,50", r"reads as \$12.50"),
        ("$1,200.5", r"reads as \$1,200.50"),
        ("$.50", r"reads as \$0.50"),
        *(
            (each, "not clear")
            for each in ["1,2345", "0.500", "1234.567", "1.200.50", "1.200k", "1e9", "1d6"]
        ),
        *((each, "not an amount") for each in ["", "lots", "-5", "$", "5 5", "100-200", "½", "NaN"]),
        ("$2bn", "more than"),
        pytest.param("9" * 5000, "not clear", id="endless"),
    ],
)
def test_what_is_not_plainly_whole_dollars_is_refused_with_the_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        read_amount(typed)


@pytest.mark.parametrize(
    ("line", "what", "price"),
    [
        ("the dinner service, $2k", "the dinner service", 2000),
        ("a teapot, 45 euros", "a teapot", 45),
        ("a jar of $1 coins, $300", "a jar of $1 coins", 300),
        ("a jar of $1 coins worth $300.", "a jar of $1 coins", 300),
        ("number 2 oven, $2,000", "number 2 oven", 2000),
        ("20 pounds of sausages - $45", "20 pounds of sausages", 45),
        ("the sign ($300), if they trip", "the sign", 300),
        ("the sign (neon) $300", "the sign (neon)", 300),
        ("the sign, 300", "the sign", 300),
        ("$300: the sign", "the sign", 300),
        ("$300 for the sign", "the sign", 300),
        ("a $300 sign", "a $300 sign", 300),
        ("a mug, $4.50", "a mug", 5),
        ("2 barrels, $90", "2 barrels", 90),
        ("2 barrels at $45 each", "2 barrels at $45 each", 90),
        ("2 barrels at $45 each, $80", "2 barrels at $45 each", 80),
        ("2 barrels, $90 ($45 each)", "2 barrels", 90),
        ("three barrels, $45 a barrel", "three barrels, $45 a barrel", 135),
        ("a dozen eggs @ $0.25", "a dozen eggs @ $0.25", 3),
        ("barrels, 2 x $45", "barrels, 2 x $45", 90),
        ("barrels, $45 × 3", "barrels, $45 × 3", 135),
        ("$4,000 plus expenses", "plus expenses", 4000),
        ("4000", "", 4000),
        ("the 3 good chairs", "the 3 good chairs", 0),
        ("their dignity.", "their dignity", 0),
    ],
)
def test_a_line_gives_what_it_is_about_and_what_that_comes_to(line, what, price):
    priced = read_price(line)
    assert (priced.what, priced.dollars, priced.doubt) == (what, price, "")


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("the vase, $300, and the table, $200", "could be $300 or $200"),
        ("the vase at $300 and the table at $200", "could be $300 or $200"),
        ("$4,000 up front, then $2,000", "could be $4,000 or $2,000"),
        ("the vase, $100-$200", "could be $100 or $200"),
        ("the vase, $100–200", "more than one figure"),
        ("the vase, 100 to 200 dollars", "more than one figure"),
        ("barrels, $45 each", "how many"),
        ("the vase, half of $300", "only a part"),
        ("the vase, two hundred dollars", "dollars and figures"),
        ("a dozen eggs at 50 cents each", "dollars and figures"),
        ("2 barrels and 3 kegs, $45 each", "how many"),
        ("2 plumbers, $50 an hour", "how many"),
        ("the stock, 1d6 x $100", "how many"),
        ("2 barrels at $45", "for each or for all"),
        ("the window of room 12", "may or may not be a price"),
        ("the vase, $1,2345", "not clear how much"),
        ("the moon, $5bn", "more than $999,999,999"),
    ],
)
def test_a_line_that_could_mean_two_things_says_so_and_charges_nothing(line, doubt):
    priced = read_price(line)
    assert (priced.what, priced.dollars) == (line, 0)
    assert doubt in priced.doubt


def test_whatever_firehouse_writes_it_reads_back():
    chance = random.Random(1)
    for amount in (MOST_DOLLARS, *(chance.randrange(10 ** chance.randint(1, 9)) for _ in range(300))):
        assert read_amount(dollars(amount)) == read_price(f"lane 7, {dollars(amount)}").dollars == amount


def test_no_jumble_of_figures_gives_an_error_or_an_impossible_price():
    chance = random.Random(2)
    pieces = [
        *"$€.,-x×@() ",
        "1",
        "000",
        "25",
        "٣",
        "²",
        "k",
        "K",
        "ſix ",
        "mıl",
        " each",
        " at ",
        "two ",
        "vase",
    ]
    for _ in range(3000):
        priced = read_price("".join(chance.choices(pieces, k=chance.randint(1, 9))))
        assert 0 <= priced.dollars <= MOST_DOLLARS * (not priced.doubt)
