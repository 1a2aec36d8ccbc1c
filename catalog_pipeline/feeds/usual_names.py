"""What suppliers usually call their columns. Within each list, an earlier name is preferred."""

from catalog_pipeline.feeds.columns import Rule, key


def _names(words: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key(word) for word in words.split()))


ID = _names(
    """sku id product_sku item_sku product_id item_id article_id variant_id external_id product_code item_code
    article_code stock_code item_number item_no article_number article_no product_number product_no part_number
    part_no artikelnummer artikelnr art_nr hauptartikelnr hauptartikelnummer produktnummer artikel_id référence réf
    referencia código codice codice_articolo varenummer артикул 商品コード code handle uuid asin"""
)
POSSIBLE_ID = _names("ean gtin upc barcode isbn mpn model slug key number no nr")
CATEGORY = _names(
    """category categories product_category category_name category_path main_category categ_id kategorie warengruppe
    produktgruppe produktart catégorie categoría categorie kategori kategoria категория カテゴリ product_type
    department gruppe"""
)
BRAND = _names("brand brands brand_name manufacturer vendor marke hersteller marque marca merk varumärke бренд")
TITLE = _names(
    """title name product_title product_name item_title item_name article_name display_name titel artikelname
    produktname bezeichnung artikelbezeichnung artikeltext artikeltext1 titre nom nom_du_produit désignation libellé
    título nombre nombre_del_producto titolo nome naam productnaam namn navn nazwa название наименование 商品名"""
)
_DESCRIPTION = _names(
    """description desc product_description item_description long_description short_description full_description
    description_long description_short description_html body_html body sales_description summary subtitle features
    bullet_points highlights care_instructions beschreibung artikelbeschreibung produktbeschreibung kurzbeschreibung
    langbeschreibung kurztext langtext description_courte description_longue descripción descripción_corta
    descrizione descrição omschrijving beschrijving beskrivning beskrivelse opis описание 商品説明"""
)
_ATTRIBUTES = _names("color colour material pattern farbe materialangaben couleur matière colore materiale kleur")

RULES = {
    **{name: Rule(f"attribute:{name}") for name in _ATTRIBUTES},
    **dict.fromkeys(TITLE, Rule("title")),
    **dict.fromkeys(_DESCRIPTION, Rule("description")),
    **dict.fromkeys(_names("seo_title meta_title"), Rule("seo_title")),
    **dict.fromkeys(_names("seo_description meta_description"), Rule("seo_description")),
    **dict.fromkeys(_names("alt alt_text image_alt image_alt_text images_alt images_alt_text"), Rule("alt")),
}
RULES_ON_REQUEST = {
    **dict.fromkeys(CATEGORY, Rule("category")),
    **dict.fromkeys(_names("tags keywords meta_keywords"), Rule("keywords")),
}
PARTS_OF_A_PRODUCT = _names("images variants options reviews attributes categories offers prices media")
ALL_NAMES = frozenset((*ID, *CATEGORY, *BRAND, *RULES, *_names("price url_handle type identification field locale")))
