import pytest

from bot.dialogue.secrets import CARD, PASSWORD, without_secrets


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("4111111111111111", CARD),
        ("charge 4111 1111 1111 1111 12/27 123 thanks", f"charge {CARD} thanks"),
        ("5555-5555-5555-4444, exp 01/2029, cvv 999", f"{CARD}, cvv {CARD}"),
        ("3782 822463 10005", CARD),
        ("in 2024 4242 4242 4242 4242", f"in 2024 {CARD}"),
        ("4111 1111 1111 1112", CARD),
        ("my visa is 41111111 11111112", f"my visa is {CARD}"),
        ("pay for order 1042 with 4242424242424242", f"pay for order 1042 with {CARD}"),
        ("my password is hunter2", f"my password is {PASSWORD}"),
        ("my password is correct2 horse battery", f"my password is {PASSWORD}"),
        ("Password: sunshine", f"Password: {PASSWORD}"),
        ("the password for my account is sunshine", f"the password for my account is {PASSWORD}"),
        ("change my password to tr0ub4dor", f"change my password to {PASSWORD}"),
        ("I forgot my password, the old pw was 12345678", f"I forgot my password, the old pw was {PASSWORD}"),
        ("log me in, sam@example.com pwd s3cret99", f"log me in, sam@example.com pwd {PASSWORD}"),
        ("sam@example.com / s3cret99", f"sam@example.com / {PASSWORD}"),
        ("s3cret99 is my password", f"{PASSWORD} is my password"),
        ("Tr0ub4dor&3x", PASSWORD),
        ("Summer2024!", PASSWORD),
    ],
)
def test_a_secret_is_taken_out_once(typed, kept):
    assert without_secrets(typed) == without_secrets(kept) == kept


@pytest.mark.parametrize(
    "typed",
    [
        "do you have 4006381333931",
        "isbn 978-0-306-40615-7",
        "where is order 4111111111111111",
        "I paid by card, order number 402-1234567-1234567",
        "tracking 9400 1118 9922 3197 4284 90",
        "WH-1000XM5",
        "UA43AUE60AKLXL",
        "iphone15pro",
        "under$500",
        "4000 5000 6000 7000",
        "a graphics card under 40000",
        "call +49 4111 1111 1111",
        "deliver to my pin code 560001",
        "sam@example.com please",
        "sam@example.com 07700900123",
        "I forgot my password",
        "my password is wrong",
        "my password doesn't work",
        "password reset please",
        "a password protected drive",
        "what is my password?",
        "I need a new password to log in",
    ],
)
def test_other_numbers_and_talk_of_passwords_stay(typed):
    assert without_secrets(typed) == typed


def test_an_odd_word_after_a_login_form_is_a_password():
    assert without_secrets("bluefish77", lambda: True) == PASSWORD
    assert without_secrets("bluefish77", lambda: False) == "bluefish77"
    assert without_secrets("headphones", lambda: True) == "headphones"
