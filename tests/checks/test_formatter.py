import pytest

from catalog_pipeline.checks import check_pair, format_numbers


@pytest.mark.parametrize(
    ("source", "locales", "published"),
    [
        ("1.5 L", "en de", "1,5 L"),
        ("1,299 W", "en de", "1.299 W"),
        ("1,299 W", "en fr", "1\u202f299 W"),
        ("1,250.50 g", "en de", "1.250,50 g"),
        ("1.500 kg", "en de", "1,500 kg"),
        ("25,000 h", "en de-CH", "25'000 h"),
        ("1,200,000 km", "en de-CH", "1'200'000 km"),
        ("$1,234,567.89", "en de-CH", "$1'234'567.89"),
        ("16,777,216 colours", "en de", "16.777.216 colours"),
        ("25,000,000 km", "en en-IN", "2,50,00,000 km"),
        ("150,000 km", "en hi", "1,50,000 km"),
        ("1.299,5 W", "de en", "1,299.5 W"),
        ("1,250 kg", "de en", "1.250 kg"),
        ("1 299,5 W", "fr en", "1 299.5 W"),
        (".75 oz", "en de", "0,75 oz"),
        ("-2.5 °C", "en ru", "-2,5 °C"),
        ("$19.99", "en es", "$19,99"),
        ("USD19.99", "en es", "USD19,99"),
        ("1.5x2.5x3 m", "en it", "1,5x2,5x3 m"),
        ("1,000x1,200 mm", "en ru", "1\xa0000x1\xa0200 mm"),
        ('12.5"x11"x3.5"', "en de", '12,5"x11"x3,5"'),
        ("<1>Max</1> <1,200 W", "en fr", "<1>Max</1> <1\u202f200 W"),
        ("1.5-2.5 cm", "en it", "1,5-2,5 cm"),
        ("1.5 to 2.5 cm", "en it", "1,5 to 2,5 cm"),
        ('15.6" <1>2.5</1> kg', "en pl", '15,6" <1>2,5</1> kg'),
        ("1,000 screws", "en de", "1.000 screws"),
        ("1.000 Stück", "de en", "1,000 Stück"),
        ("1,100,000 cycles", "en de", "1.100.000 cycles"),
        ("1,299 W, 1.299 kg", "en de", "1.299 W, 1,299 kg"),
        ("1,299 kg, 1.299 kg", "en de", "1.299 kg, 1,299 kg"),
        ("Bluetooth 5.3, 5.3 kg", "en de", "Bluetooth 5.3, 5,3 kg"),
    ],
)
def test_copied_numbers_are_written_for_the_locale(source, locales, published):
    locales = locales.split()
    result = format_numbers(source, source, *locales)
    assert result.replace("’", "'") == published
    assert format_numbers(source, result, *locales) == result
    assert check_pair(source, result, *locales, disabled={"language"}) == []


@pytest.mark.parametrize(
    "text",
    [
        "Bluetooth 5.3 in black",
        "USB 3.0 A",
        "v2.1, V2.100 and version 1.250",
        "Firmware 1.2.3 at 192.168.100.200",
        "AB-1.5, X1.500 and 1.5-AB",
        "Art. 12.345, #1,299",
        "Size 10.5, rated 4.5",
        "Sizes 8,10,12",
        "f/1.8",
        "05.03.2027 at 14.30",
        "5000 mAh",
        "2 100 ml",
        "https://example.com/1.5kg {price:1.2f} <img width='1.5 cm'>",
        "٢٫٥ kg",
    ],
)
def test_names_versions_and_sizes_stay(text):
    assert format_numbers(text, text, "en", "de") == text


@pytest.mark.parametrize(
    ("source", "target", "locales", "published"),
    [
        ("1.5 L", "1,5 L", "en ja", "1.5 L"),
        ("1,299 W", "1.299 W", "en fr", "1\u202f299 W"),
        ("1,299 W", "1.299 W", "en de", "1.299 W"),
        ("1.5 L", "1,500 L", "en de", "1,500 L"),
        ("A 2.5 in pan", "Eine 2.5-Zoll-Pfanne", "en de", "Eine 2,5-Zoll-Pfanne"),
        ("2.5 million", "2.5 Millionen", "en de", "2,5 Millionen"),
        ("1.5 L", "7.5 L", "en de", "7.5 L"),
    ],
)
def test_numbers_that_the_model_respelled(source, target, locales, published):
    assert format_numbers(source, target, *locales.split()) == published


@pytest.mark.parametrize("text", ["Address 192.168.100.200", "Part 123.456.789", "Sizes 148,152,156 cm", "98,102,106"])
@pytest.mark.parametrize("locale", ["de", "de-CH", "fr", "ja", "en-GB"])
def test_what_may_be_a_list_or_an_address_is_left_alone(text, locale):
    assert format_numbers(text, text, "en", locale) == text


def test_a_list_may_be_spaced_out_but_not_changed():
    source = "Sizes 148,152,156 cm"
    assert check_pair(source, "Größen 148, 152, 156 cm", "en", "de") == []
    assert [one.check for one in check_pair(source, "Größen 148, 152, 158 cm", "en", "de")][:1] == ["number"]
