import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.attributes.asking import judged
from bot.catalog.attributes.brands import brands_in
from bot.catalog.attributes.ordering import order_of
from bot.catalog.attributes.reading import Known, Rows, read_attributes
from bot.catalog.model import Kind, Role
from bot.errors import ShopError


def read(columns):
    lines = range(2, 2 + len(next(iter(columns.values()))))
    return read_attributes(Rows(columns, lines, set()), Known({}, lambda key: ()))


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Screen Size", ['13.3"', "39.62 cm", "14 inch"], {"screen_size": [13.3, 15.5984, 14]}),
        ("Weight (kg)", ["1,5", "2", "n/a"], {"weight": [1.5, 2, None]}),
        ("RAM", ["512 MB", "512MB", "8GB"], {"ram": [0.5, 0.5, 8]}),
        ("Battery", ["5,000 mAh", "4500mAh"], {"battery": [5000, 4500]}),
        ("Delivery", ["3-5 days", "2 days", "1 week"], {"delivery": [5, 2, 7]}),
        ("Wireless", ["Yes", "no", "TRUE"], {"wireless": [True, False, True]}),
        ("Lead time", ["Next day", "2-3 weeks", "1 week"], {"lead_time": [1, 21, 7]}),
        ("Response time", ["1ms", "5 ms (GtG)"], {"response_time": [1, 5]}),
        ("Resolution", ["1920,1080", "3440,1440"], {"resolution": ["Full HD", "3440x1440"]}),
        ("Pack size", ["6 x 25 g", "100 g"], {"pack_size": [150, 100]}),
        ("Size", ["1.7 oz/ 50 mL", "30 ml"], {"size": [50, 30]}),
        ("Weight", ["5 lb 8 oz", "6 lbs"], {"weight": [5.5, 6]}),
        ("Pile", ["1 1/2 in", '3/8"', "5¾ inch"], {"pile": [1.5, 0.375, 5.75]}),
        ("Length (in)", ["10 1/2", "8"], {"length": [10.5, 8]}),
        ("Height", ["5'6\"", "6 ft"], {"height": [5.5, 6]}),
        ("Ratings", ["4.2", "3", "4", "Get"], {"rating": [4.2, 3, 4, None]}),
        ("SPF", ["SPF 30", "SPF 50"], {"spf": [30, 50]}),
        ("Ages", ["3+", "6-12 years", "18 months+", "8 years"], {"ages": [3, 6, 1.5, 8]}),
        ("Players", ["2-4", "1"], {"players": [("2", "3", "4"), "1"]}),
        ("Lined", ["x", ""], {"lined": [True, None]}),
        ("Lined", ["x", "✓"], {"lined": [False, True]}),
        ("Doors", ["1", "0"], {"doors": [1, 0]}),
        ("Network", ["5G", "4G"], {"network": ["5G", "4G"]}),
        ("Type", ["2 in 1 Convertible", "Notebook"], {"type": ["2 in 1 Convertible", "Notebook"]}),
        ("OS", ["macOS", "Mac OS", "macOS"], {"os": ["macOS"] * 3}),
        ("Color", ["Black / Red", "gray"], {"color": [("Black", "Red"), "gray"]}),
        ("Fabric", ["80% Wool, 20% Nylon", "100% Wool"], {"fabric": [("Wool", "Nylon"), "Wool"]}),
        ("Author", ["Marsh, Ida", "Orr, Tom"], {"author": ["Marsh, Ida", "Orr, Tom"]}),
        ("Frequency response", ["15,25", "20,20"], {"frequency_response": ["15,25", "20,20"]}),
        ("Memory", ["8 GB RAM | 1 TB Storage"], {"ram": [8], "storage": [1024]}),
        ("Rear cameras", ["50+8+2 MP Rear Camera"], {"rear_cameras": [50]}),
        ("Storage", ["256GB SSD + 1TB HDD"], {"storage": [1280], "storage_type": [("SSD", "HDD")]}),
        (
            "CPU",
            ["Intel Core i5 7200U 2.5GHz"],
            {"cpu": ["Intel Core i5"], "cpu_model": ["Intel Core i5 7200U"], "processor_speed": [2.5]},
        ),
        (
            "Screen",
            ["IPS Panel Full HD / Touchscreen 1920x1080", "1366x768"],
            {"resolution": ["Full HD", "HD"], "display_type": ["IPS", None], "touchscreen": [True, False]},
        ),
        (
            "Display",
            ["6.7″ (17.02 cm) 120Hz AMOLED Display"],
            {"screen_size": [6.7], "refresh_rate": [120], "display_type": ["AMOLED"]},
        ),
        (
            "Details",
            ["Door hinge: Left\nWeight: 5 kg", "Door hinge: Right, Weight: 7 kg"],
            {"door_hinge": ["Left", "Right"], "weight": [5, 7]},
        ),
        (
            "Capacity",
            ["260 L Fridge | 90 L Freezer", "175 L Fridge | 87 L Freezer"],
            {"fridge": [260, 175], "freezer": [90, 87]},
        ),
        ("Dimensions (W x H)", ["210 x 80 cm"], {"width": [210], "height": [80]}),
        ("User rating", ["4.5 ★\n16.9K Ratings"], {"rating": [4.5], "number_of_ratings": [16900]}),
    ],
)
def test_cells_become_typed_facts(header, cells, expected):
    assert read({header: cells}).columns == expected


def test_cells_that_slip_between_columns_land_by_their_content():
    reading = read(
        {
            "System": ["Operating System: Tizen", "20 W Speaker Output"],
            "Speaker": ["10 W Speaker Output", "2 x HDMI | 1 x USB"],
        }
    )
    assert reading.columns == {
        "operating_system": ["Tizen", None],
        "speaker_output": [10, 20],
        "hdmi_ports": [None, 2],
        "usb_ports": [None, 1],
    }


def test_a_cell_that_fits_nowhere_is_reported():
    assert read({"Weight": ["1 kg", "2 kg", "heavy"]}).unread == {"Weight": (4, "heavy", 1)}


def test_an_ambiguous_number_is_refused_with_its_line():
    with pytest.raises(ShopError, match=r"Line 4: Weight '1,250' is ambiguous"):
        read({"Weight": ["1.5 kg", "2,5 kg", "1,250 kg"]})


def test_only_what_a_customer_could_answer_is_asked():
    rows = range(40)
    reading = read(
        {
            "Shape": [("Round", "Square", "Oval")[n % 3] for n in rows],
            "Grade": [("One", "Two", "Three", "Four")[n % 4] for n in rows],
            "Grade name": [("Fair", "Good", "Fine", "Best")[n % 4] for n in rows],
            "EAN": [str(4000000 + n % 5) for n in rows],
            "Manual": [f"https://a.test/{n % 2}" for n in rows],
            "Blurb": ["A table that will last you for many years to come"] * 40,
            "Batch": [f"K{n}Z" for n in rows],
            "Tags": [f"sale_{n % 2}, ss15" for n in rows],
        }
    )
    examples = [{key: column[n] for key, column in reading.columns.items()} for n in rows]
    attributes = judged(list(reading.attributes.values()), examples, lambda key: set())
    assert [key for key, attribute in attributes.items() if attribute.askable] == ["shape", "grade"]


@pytest.mark.parametrize(
    ("role", "order"),
    [
        (Role.SIZE, ("X-Small", "M", "Large", "2XL", "38", "40", "One size")),
        (Role.SPECIFICATION, ("HD", "1440x900", "Full HD", "4K")),
        (Role.RUNNING_COST, ("A++", "A", "C")),
        (Role.SPECIFICATION, ("8+", "12+", "18+")),
    ],
)
def test_choices_are_put_in_order(role, order):
    assert order_of(set(order), role) == order
    assert order_of({"Red", "Blue"}, role) == ()


@pytest.mark.parametrize(
    ("names", "brands"),
    [
        (["Norva G305 Lite", "NORVA M90", "Norva K2", "Tavio V3"], {"Norva", "Tavio"}),
        (
            ["Quiet Bay Recon X70", "Quiet Bay Atlas", "Quiet Bay Stealth Z6", "Norva H2"],
            {"Quiet Bay", "Norva"},
        ),
        (["Apple Slate 8", "Apple Slate 9", "Apple Slate 10", "Norva Lumi 3"], {"Apple", "Norva"}),
        (["Oak table", "Oak chair", "Walnut table", "Walnut shelf"], set()),
        (["The Salt Road", "Dune", "A Winter's Tale"], set()),
        (["Chair 1", "Chair 2", "Table 1", "Table 2"], set()),
    ],
)
def test_a_brand_is_taken_only_from_names_that_start_with_one(names, brands):
    assert set(brands_in(names, (), ()).values()) == brands


_HEADERS = [
    "Display",
    "CPU",
    "Storage",
    "Size",
    "Details",
    "Rating",
    "Ratings",
    "Released",
    "Weight (kg)",
    "Tags",
]
_PIECES = [
    "8",
    "0",
    "1.5",
    "2 x",
    "GB",
    "TB",
    "Hz",
    '"',
    "+",
    "|",
    ", ",
    ":",
    "-",
    "x",
    "K",
    "Ratings",
    "4K",
    "²",
    "é",
]


@given(
    st.sampled_from(_HEADERS),
    st.lists(st.lists(st.sampled_from([*_PIECES, " "]), max_size=7).map("".join).map(str.strip), min_size=1),
)
def test_whatever_the_cells_every_value_is_of_its_attributes_kind(header, cells):
    types = {Kind.NUMBER: float, Kind.FLAG: bool, Kind.LIST: str | tuple}
    reading = read({header: cells})
    for key, column in reading.columns.items():
        assert all(isinstance(value, types.get(reading.attributes[key].kind, str) | None) for value in column)


def test_a_unit_that_goes_without_saying_is_supplied_only_where_the_numbers_fit_it():
    found = read({"screen_size": ["27", "31.5"], "refresh_rate": ["60", "144"], "ram": ["512", "2048"]})
    assert [each.unit for each in found.attributes.values()] == ["in", "Hz", None]


def test_brands_of_two_words_and_short_forms():
    names = ["Cyber Acoustics AC-204", "Cooler Master GM27", "Cooler Master GP27U", "Moto G54", "Motorola E13"]
    assert set(brands_in(names, (), ()).values()) == {"Cyber Acoustics", "Cooler Master", "Motorola"}
