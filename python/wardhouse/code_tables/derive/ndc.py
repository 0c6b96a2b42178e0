"""The products of the FDA's National Drug Code Directory, with their substance and class."""

from pathlib import Path

import polars as pl

from wardhouse.code_tables.derive.common import CodeTable, find, read_csv

# Salts, esters and hydrates, which end a name without making it another drug. Model-labelled.
FORMS = """
    acetate acetonide anhydrous aspartate axetil benzoate besylate bisulfate bitartrate bromide
    butyrate calcium camsylate chloride cilexetil citrate cypionate decanoate dihydrate
    dihydrochloride dimesylate dipropionate disodium enanthate etexilate fumarate furoate gluconate
    hcl hemifumarate hemihydrate heptahydrate hyclate hydrate hydrobromide hydrochloride lactate
    magnesium malate maleate medoxomil mesylate methylsulfate mofetil monohydrate monosodium
    napsylate nitrate oxalate palmitate pamoate pentahydrate phosphate polistirex potassium
    propanediol propionate proxetil saccharate sesquihydrate sodium strontium succinate sulfate
    tartrate tosylate trihydrate tromethamine valerate xinafoate kamedoxomil erbumine pidolate
    arginine trifenatate
""".split()  # noqa: SIM905
HYDRATES = "anhydrous|[a-z]*hydrate|propylene glycol solvate"
# Here the salt is the drug.
MINERALS = """
    aluminum ammonium barium benzalkonium benzethonium benzyl calcium chromic cupric dimethyl ethyl
    ferric ferrous gallium magnesium manganese potassium silver sodium strontium thallous zinc
""".split()  # noqa: SIM905
AND = " + "


def tables(folder: Path) -> list[CodeTable]:
    listed = read_csv(find(folder, "product.txt*"), separator="\t", quote_char=None)
    parts = pl.col("PRODUCTNDC").str.split_exact("-", 1).struct
    # A kit lists no substances, but its generic name does.
    generic = _lower("NONPROPRIETARYNAME").str.replace_all(r",? and |[,/]", ";")
    products = (
        listed.filter(pl.col("PRODUCTNDC").str.contains(r"^\d+-\d+$"))
        .sort("NDC_EXCLUDE_FLAG", "STARTMARKETINGDATE", "PRODUCTID", descending=True)
        .select(
            product_ndc=parts[0].str.zfill(5) + parts[1].str.zfill(4),
            product=_lower("PROPRIETARYNAME"),
            ingredients=_ingredients(pl.coalesce(_lower("SUBSTANCENAME"), generic)),
            classes=_lower("PHARM_CLASSES")
            .str.extract_all(r"[^,\] ][^\]]* \[epc\]")
            .list.eval(pl.element().str.strip_suffix(" [epc]"))
            .fill_null([]),
            route=_lower("ROUTENAME"),
            is_remedy=pl.col("MARKETINGCATEGORYNAME").str.contains("HOMEOPATHIC"),
            is_prescribed=pl.col("PRODUCTTYPENAME") == "HUMAN PRESCRIPTION DRUG",
        )
        .unique("product_ndc", keep="first")
        .with_columns(substance=_joined(pl.col("ingredients")))
    )
    rows = products.join(_classes(products.filter(~pl.col("is_remedy"))), "substance", how="left")
    rows = rows.select(
        "product_ndc",
        "product",
        "substance",
        pl.when(~pl.col("is_remedy")).then("drug_class").alias("drug_class"),
        "route",
    )
    source = "FDA: National Drug Code Directory, August 2019"
    return [CodeTable("ndc_products", rows, ["product_ndc"], source)]


def _lower(column: str) -> pl.Expr:
    return pl.col(column).str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars()


def _ingredients(names: pl.Expr) -> pl.Expr:
    name = pl.element().str.strip_chars().str.replace(rf"(,? ({HYDRATES}))+$", "")
    is_mineral = name.str.contains(rf"^({'|'.join(MINERALS)}) ")
    plain = name.str.replace(rf"(,? ({'|'.join(FORMS)}))+$", "")
    return names.str.split(";").list.eval(pl.when(is_mineral).then(name).otherwise(plain))


def _joined(names: pl.Expr) -> pl.Expr:
    present = names.list.eval(pl.element().filter(pl.element() != ""))
    return present.list.unique().list.sort().list.join(AND).replace("", None)


def _classes(products: pl.DataFrame) -> pl.DataFrame:
    """One class for a substance, whoever makes it: its own, and those of its ingredients.

    The directory gives none for a product sold over the counter, and misses some on others.
    """
    usual = (
        products.filter(pl.col("classes").list.len() > 0)
        .group_by("substance", drug_class=_joined(pl.col("classes")))
        .agg(pl.len(), pl.col("is_prescribed").any())
        .sort("len", "drug_class", descending=[True, False])
        .unique("substance", keep="first")
    )
    substances = products.select("substance").drop_nulls().unique()
    ingredients = substances.with_columns(part=pl.col("substance").str.split(AND)).explode("part")
    inherited = ingredients.join(
        usual.filter("is_prescribed"), left_on="part", right_on="substance"
    )
    return (
        pl.concat(rows.select("substance", "drug_class") for rows in (usual, inherited))
        .with_columns(pl.col("drug_class").str.split(AND))
        .explode("drug_class")
        # This class is of one product, and not of its substance.
        .remove(pl.col("drug_class").str.contains("intrauterine"))
        .group_by("substance")
        .agg("drug_class")
        .with_columns(_joined(pl.col("drug_class")))
    )
