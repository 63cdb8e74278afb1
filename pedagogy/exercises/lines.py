"""The lines that exercises show, where a statement has none in words as plain."""

from arena.engine.accounting.statements import Figure


def _income(key: str, *prefixes: str) -> Figure:
    return Figure(key, "movements", -1, prefixes)


def _charge(key: str, *prefixes: str, apart: tuple[str, ...] = ()) -> Figure:
    return Figure(key, "movements", 1, prefixes, apart=apart)


SALES = _income("sales", "70")
OWN_OUTPUT = _income("stored_output", "71", "72")
SUNDRY_INCOME = _income("other_income", "74", "75", "76", "77", "78")
PURCHASES = _charge("purchases", "60")
SERVICES = _charge("services", "61", "62")
STAFF = _charge("staff", "64")
WEAR = _charge("wear", "68", apart=("6817",))
INTEREST = _charge("interest", "66")
LEVIES = _charge("levies", "63", "69")
SUNDRY_CHARGES = _charge("other_costs", "65", "67", "6817")
LOANS_REPAID = _charge("loans_repaid", "16")
# Insurance bears no VAT, and a change in stock is no invoice.
TAXABLE_PURCHASES = _charge("taxable_purchases", "60", "61", "62", apart=("603", "616", "627"))
WRITTEN_OFF = Figure("accumulated_depreciation", "balances", -1, ("28",))

VARIABLE_CHARGES = (
    _charge("raw_materials", "601"),
    _charge("subcontracting", "604", apart=("6042",)),
    _charge("supplies", "606"),
    _charge("goods_bought", "607"),
    _charge("commissions", "6222"),
)
FIXED_CHARGES = (
    _charge("rent", "613"),
    _charge("maintenance", "615"),
    _charge("insurance", "616"),
    _charge("training", "618"),
    _charge("advertising", "623"),
    STAFF,
    WEAR,
)
