"""What suppliers usually call their columns. Within each list, an earlier name is preferred."""

from catalog_pipeline.feeds.columns import Rule, key


def _names(words: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key(word) for word in words.split()))


ID = _names(
    """sku id product_sku item_sku product_id item_id article_id variant_id external_id product_code item_code
    article_code stock_code item_number item_no article_number article_no product_number product_no part_number
    part_no artikelnummer artikelnr art_nr hauptartikelnr hauptartikelnummer produktnummer artikel_id código codice
    codice_articolo référence réf referencia varenummer артикул 商品コード code handle uuid asin"""
)
SPARE_ID = _names(
    """sku_id sku_code sku_number seller_sku supplier_sku vendor_sku variant_sku unique_id uniq_id object_id id_oid pid
    cod cod_art clave kod kód код indeks artikelcode productcode bestellnummer tuotenumero cikkszám ürün_kodu
    stok_kodu κωδικός 商品编号 商品编码 货号 品番 商品番号 상품코드 상품번호 gtin ean ean13 upc barcode isbn slug
    permalink url"""
)
"""For a file that has none of the above."""
POSSIBLE_ID = _names("mpn model key number no nr item link")
CATEGORY = _names(
    """category categories product_category category_name category_path main_category categ_id kategorie warengruppe
    produktgruppe produktart catégorie categoría categorie kategori kategoria категория カテゴリ product_type
    department gruppe cat catégories categorías kategorien famille familia rubro категорія 分类 카테고리"""
)
BRAND = _names("brand brands brand_name manufacturer vendor marke hersteller marque marca merk varumärke бренд")
TITLE = _names(
    """title name product_title product_name item_title item_name article_name display_name titel artikelname
    produktname bezeichnung artikelbezeichnung artikeltext artikeltext1 titre nom nom_du_produit désignation libellé
    título nombre nombre_del_producto titolo nome naam productnaam namn navn nazwa название наименование 商品名
    benennung benämning produktnamn produktnavn artikelnaam intitulé denominación denominazione denumire nume název
    nimi tuotenimi név megnevezés naziv tytuł ürün_adı назва найменування заголовок όνομα τίτλος 商品名称 产品名称 名称
    post_title 标题 品名 상품명 제품명"""
)
_DESCRIPTION = _names(
    """description desc product_description item_description long_description short_description full_description
    description_long description_short description_html body_html body sales_description summary subtitle features
    bullet_points highlights care_instructions beschreibung artikelbeschreibung produktbeschreibung kurzbeschreibung
    langbeschreibung kurztext langtext description_courte description_longue descripción descripción_corta
    descrizione descrição omschrijving beschrijving beskrivning beskrivelse opis описание 商品説明
    description_text post_content post_excerpt
    descr descriptif descriere popis kuvaus leírás açıklama ürün_açıklaması опис περιγραφή 描述 商品描述 产品描述 説明
    설명 상품설명 productomschrijving artikelomschrijving produktbeskrivning produktbeskrivelse tagline excerpt
    overview details feature key_features bullet bullets bullet_point benefits specifications ingredients
    directions instructions how_to_use warnings untertitel eigenschaften merkmale zutaten pflegehinweise
    caractéristiques ingrédients detalles características especificaciones ingredientes caratteristiche specifiche
    ingredienti"""
)
_ATTRIBUTES = _names(
    """color colour color_name colour_name material materials fabric pattern flavor flavour scent farbe materialangaben
    geschmack couleur matière colore materiale kleur materiaal cor färg farve kolor цвет материал 颜色"""
)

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
TITLE_AT_NEED = _names("product produkt produit producto produto prodotto товар")
"""Beside a title, such a column is more likely a code."""
PRODUCT = frozenset(
    (*TITLE_AT_NEED, *_names("item article artikel artículo articolo artigo produktu товара товару produs"))
)
CONNECTORS = frozenset(_names("of the de del du di do da des la l"))
QUALIFIERS = frozenset(
    _names(
        """short long full main extended detailed bulleted marketing html plain kurz lang court courte longue
        corta larga breve lunga estesa completa curta longa korte lange kort krótki długi краткое полное"""
    )
)
WRAPPERS = _names("attributes content data details fields input node product properties")
"""Objects that hold a product's own values, unlike `brand` or `reviews`, whose `name` or `title` is another's."""
PARTS_OF_A_PRODUCT = _names("images variants options reviews attributes categories offers prices media")
ALL_NAMES = frozenset((*ID, *CATEGORY, *BRAND, *RULES, *_names("price url_handle type identification field locale")))
