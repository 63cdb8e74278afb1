"""Beside each lever, the prices and limits that apply to this company in this round."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from arena.engine.accounting import accounts
from arena.engine.company_round import Offer
from arena.engine.finance.funding import borrowing_room, dividend_room, loan_rate
from arena.engine.inputs.levers import Control
from arena.engine.operations.economies import savings_on
from arena.engine.operations.strengths import maintenance_need
from arena.engine.operations.supply import unit_costs
from arena.engine.planning.forecast import Outlook
from common.numbers import euros, number, percent


def terms_by_lever(outlook: Outlook, offer: Offer) -> dict[str, list[str]]:
    return {
        control.name: [
            *_selling(outlook, offer, control),
            *_making(outlook, offer, control),
            *_financing(outlook, control),
        ]
        for control in outlook.setup.open_controls
    }


def payment(days: int) -> str:
    return f"paiement à {days}\u00a0jours" if days else "paiement comptant"


def _selling(outlook: Outlook, offer: Offer, control: Control) -> Iterator[str]:
    setup, economy = outlook.setup, outlook.setup.economy
    if control.key == "price" and control.product:
        costs = unit_costs(
            setup, outlook.company, offer.plan.supplier, control.product, offer.effects
        )
        name = "Prix d’achat" if economy.trade == "resale" else "Coût variable unitaire"
        yield f"{name}\u00a0: {euros(sum(costs), 2)}."
        if saved := savings_on(setup, outlook.company, control.product):
            yield _("Vos volumes l’ont réduit de %(saving)s.") % {"saving": euros(saved, 2)}
        if rate := economy.products[control.product].commission:
            yield f"S’y ajoute une commission de {percent(rate, 0)} du prix."
    elif control.key == "expected_sales" and not economy.holds_stock:
        shared = ", à partager" if len(economy.products) > 1 else ""
        yield f"Capacité\u00a0: {number(offer.supply.capacity)}{shared}."
    elif control.key == "markdown" and control.product:
        yield f"Articles concernés\u00a0: {number(outlook.company.stock[control.product].units)}."
    elif control.key == "special_order":
        order = setup.special_order(outlook.round_number)
        units = f"{number(setup.flow(order.units))} {economy.products[order.product].units}"
        yield (
            f"{order.customer}\u00a0: {units} à {euros(order.price, 2)}, "
            f"{payment(order.payment_days)}. "
            f"Pénalité de {percent(order.penalty, 0)} sur ce qui n’est pas livré."
        )
    for key, cost in economy.studies.items():
        if key == control.key:
            yield f"{euros(cost)}, livrée avec les résultats du tour."


def _making(outlook: Outlook, offer: Offer, control: Control) -> Iterator[str]:
    setup, company, economy = outlook.setup, outlook.company, outlook.setup.economy
    staff, machine = economy.staff, economy.workshop.machine
    match control.key:
        case "production" if control.product and economy.trade == "resale":
            stock = number(company.stock[control.product].units)
            room = number(offer.supply.capacity)
            yield f"En stock\u00a0: {stock}."
            yield f"Réception possible, tous rayons\u00a0: {room}."
            if least := setup.flow(economy.suppliers[offer.plan.supplier].minimum_order):
                yield f"Minimum de commande\u00a0: {number(least)}."
        case "production" if control.product and economy.holds_stock:
            stock = number(company.stock[control.product].units)
            yield f"Capacité\u00a0: {number(offer.supply.capacity)}. En stock\u00a0: {stock}."
        case "subcontracting" if control.product:
            cost = economy.products[control.product].subcontracting_cost
            yield f"Coût unitaire\u00a0: {euros(cost, 2)}. {number(control.maximum)} au plus."
        case "maintenance":
            yield f"Entretien recommandé\u00a0: {euros(maintenance_need(setup, company))}."
        case "supplier":
            for supplier in economy.suppliers.values():
                gap = percent(supplier.cost - 1, 0, signed=True)
                price = "prix de référence" if supplier.cost == 1 else f"prix {gap}"
                if least := setup.flow(supplier.minimum_order):
                    price += f", {number(least)} au moins par commande"
                yield f"{supplier.name}\u00a0: {price}, {payment(supplier.payment_days)}."
        case "hiring":
            cost = setup.flow(staff.wage * (1 + staff.social_rate))
            units = next(iter(economy.products.values())).units
            yield (
                f"Effectif\u00a0: {company.headcount}. Une personne assure "
                f"{number(setup.flow(staff.output))} {units} et coûte {euros(cost)} par tour, "
                f"plus {euros(staff.hiring_cost)} à l’embauche."
            )
            if staff.onboarding:
                yield f"À son premier tour, elle en assure {percent(staff.onboarding, 0)} de moins."
        case "dismissals":
            yield f"Indemnité\u00a0: {euros(staff.severance)} par personne."
        case "machines":
            yield (
                f"{euros(machine.cost)} l’une, pour {number(setup.flow(machine.capacity))} unités "
                f"de plus par tour. Amortie sur {machine.life_months}\u00a0mois."
            )


def _financing(outlook: Outlook, control: Control) -> Iterator[str]:
    setup, company, economy = outlook.setup, outlook.company, outlook.setup.economy
    finance, balances = economy.finance, company.balances
    rates = outlook.effects.get("interest_rates", 1)
    match control.key:
        case "borrowing":
            yield (
                f"Jusqu’à {euros(borrowing_room(setup, balances))}, à "
                f"{percent(loan_rate(setup, company, outlook.effects))} l’an "
                f"sur {finance.loan_months}\u00a0mois."
            )
        case "discounting":
            yield f"Taux\u00a0: {percent(finance.discount_rate * rates)} l’an."
        case "factoring":
            yield f"Commission\u00a0: {percent(finance.factoring_fee)}."
        case "placement":
            placed = euros(balances.get(accounts.PLACEMENTS, 0))
            rate = percent(finance.placement_rate * rates)
            yield f"Rapporte {rate} l’an. Déjà placé\u00a0: {placed}."
        case "equity":
            yield f"Frais\u00a0: {percent(finance.equity_fee)}."
        case "dividend":
            yield f"Bénéfice distribuable\u00a0: {euros(dividend_room(setup, balances))}."
        case "insurance":
            for policy in economy.insurance.values():
                if covered := [economy.events[key].title for key in policy.events]:
                    yield (
                        f"{policy.name}\u00a0: {euros(setup.flow(policy.premium))} par tour. "
                        f"Rembourse {percent(policy.cover, 0)} de\u00a0: {' · '.join(covered)}."
                    )
