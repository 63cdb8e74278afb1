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
from common.wording import labelled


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
    return _("paiement à %(days)s\u00a0jours") % {"days": days} if days else _("paiement comptant")


def _selling(outlook: Outlook, offer: Offer, control: Control) -> Iterator[str]:
    setup, economy = outlook.setup, outlook.setup.economy
    if control.key == "price" and control.product:
        costs = unit_costs(
            setup, outlook.company, offer.plan.supplier, control.product, offer.effects
        )
        cost_of_one = euros(sum(costs), 2)
        yield (
            _("Prix d’achat\u00a0: %(cost_of_one)s.") % {"cost_of_one": cost_of_one}
            if economy.trade == "resale"
            else _("Coût variable unitaire\u00a0: %(cost_of_one)s.") % {"cost_of_one": cost_of_one}
        )
        if saved := savings_on(setup, outlook.company, control.product):
            yield _("Vos volumes l’ont réduit de %(saving)s.") % {"saving": euros(saved, 2)}
        is_first = control.product == next(iter(economy.products))
        if is_first and setup.level > 1 and (rate := economy.economies.scale):
            yield _(
                "Au-delà de %(units)s ventes, chaque doublement réduit vos achats de %(rate)s "
                "au tour suivant."
            ) % {"units": number(setup.base_volume), "rate": percent(rate, 0)}
        if rate := economy.products[control.product].commission:
            yield _("S’y ajoute une commission de %(rate)s du prix.") % {"rate": percent(rate, 0)}
    elif control.key == "expected_sales" and not economy.holds_stock:
        capacity = number(offer.supply.capacity)
        yield (
            _("Capacité\u00a0: %(capacity)s, à partager.") % {"capacity": capacity}
            if len(economy.products) > 1
            else _("Capacité\u00a0: %(capacity)s.") % {"capacity": capacity}
        )
    elif control.key == "markdown" and control.product:
        yield _("Articles concernés\u00a0: %(units)s.") % {
            "units": number(outlook.company.stock[control.product].units)
        }
    elif control.key == "special_order":
        order = setup.special_order(outlook.round_number)
        units = f"{number(setup.flow(order.units))} {economy.products[order.product].units}"
        yield (
            _(
                "%(customer)s\u00a0: %(units)s à %(price)s, %(payment)s. Pénalité de %(penalty)s "
                "sur ce qui n’est pas livré."
            )
            % {
                "customer": order.customer,
                "units": units,
                "price": euros(order.price, 2),
                "payment": payment(order.payment_days),
                "penalty": percent(order.penalty, 0),
            }
        )
    for key, cost in economy.studies.items():
        if key == control.key:
            yield _("%(cost)s, livrée avec les résultats du tour.") % {"cost": euros(cost)}


def _making(outlook: Outlook, offer: Offer, control: Control) -> Iterator[str]:
    setup, company, economy = outlook.setup, outlook.company, outlook.setup.economy
    staff, machine = economy.staff, economy.workshop.machine
    match control.key:
        case "production" if control.product and economy.trade == "resale":
            stock = number(company.stock[control.product].units)
            room = number(offer.supply.capacity)
            yield _("En stock\u00a0: %(stock)s.") % {"stock": stock}
            yield _("Réception possible, tous rayons\u00a0: %(room)s.") % {"room": room}
            if least := setup.flow(economy.suppliers[offer.plan.supplier].minimum_order):
                yield _("Minimum de commande\u00a0: %(least)s.") % {"least": number(least)}
        case "production" if control.product and economy.holds_stock:
            stock = number(company.stock[control.product].units)
            yield _("Capacité\u00a0: %(capacity)s. En stock\u00a0: %(stock)s.") % {
                "capacity": number(offer.supply.capacity),
                "stock": stock,
            }
        case "subcontracting" if control.product:
            cost = economy.products[control.product].subcontracting_cost
            yield _("Coût unitaire\u00a0: %(cost)s. %(maximum)s au plus.") % {
                "cost": euros(cost, 2),
                "maximum": number(control.maximum),
            }
        case "maintenance":
            yield _("Entretien recommandé\u00a0: %(amount)s.") % {
                "amount": euros(maintenance_need(setup, company))
            }
        case "supplier":
            for supplier in economy.suppliers.values():
                gap = percent(supplier.cost - 1, 0, signed=True)
                price = (
                    _("prix de référence")
                    if supplier.cost == 1
                    else _("prix %(gap)s") % {"gap": gap}
                )
                if least := setup.flow(supplier.minimum_order):
                    price = _("%(price)s, %(least)s au moins par commande") % {
                        "price": price,
                        "least": number(least),
                    }
                yield labelled(supplier.name, f"{price}, {payment(supplier.payment_days)}.")
        case "hiring":
            cost = setup.flow(staff.wage * (1 + staff.social_rate))
            units = next(iter(economy.products.values())).units
            yield (
                _(
                    "Effectif\u00a0: %(headcount)s. Une personne assure %(output)s %(units)s et "
                    "coûte %(cost)s par tour, plus %(hiring_cost)s à l’embauche."
                )
                % {
                    "headcount": company.headcount,
                    "output": number(setup.flow(staff.output)),
                    "units": units,
                    "cost": euros(cost),
                    "hiring_cost": euros(staff.hiring_cost),
                }
            )
            if staff.onboarding:
                yield _("À son premier tour, elle en assure %(onboarding)s de moins.") % {
                    "onboarding": percent(staff.onboarding, 0)
                }
        case "dismissals":
            yield _("Indemnité\u00a0: %(severance)s par personne.") % {
                "severance": euros(staff.severance)
            }
        case "machines":
            yield (
                _(
                    "%(cost)s l’une, pour %(capacity)s unités de plus par tour. Amortie sur "
                    "%(life_months)s\u00a0mois."
                )
                % {
                    "cost": euros(machine.cost),
                    "capacity": number(setup.flow(machine.capacity)),
                    "life_months": machine.life_months,
                }
            )


def _financing(outlook: Outlook, control: Control) -> Iterator[str]:
    setup, company, economy = outlook.setup, outlook.company, outlook.setup.economy
    finance, balances = economy.finance, company.balances
    rates = outlook.effects.get("interest_rates", 1)
    match control.key:
        case "borrowing":
            yield (
                _("Jusqu’à %(room)s, à %(rate)s l’an sur %(loan_months)s\u00a0mois.")
                % {
                    "room": euros(borrowing_room(setup, balances)),
                    "rate": percent(loan_rate(setup, company, outlook.effects)),
                    "loan_months": finance.loan_months,
                }
            )
        case "discounting":
            yield _("Taux\u00a0: %(discount_rate)s l’an.") % {
                "discount_rate": percent(finance.discount_rate * rates)
            }
        case "factoring":
            yield _("Commission\u00a0: %(factoring_fee)s.") % {
                "factoring_fee": percent(finance.factoring_fee)
            }
        case "placement":
            placed = euros(balances.get(accounts.PLACEMENTS, 0))
            rate = percent(finance.placement_rate * rates)
            yield _("Rapporte %(rate)s l’an. Déjà placé\u00a0: %(placed)s.") % {
                "rate": rate,
                "placed": placed,
            }
        case "equity":
            yield _("Frais\u00a0: %(equity_fee)s.") % {"equity_fee": percent(finance.equity_fee)}
        case "dividend":
            yield _("Bénéfice distribuable\u00a0: %(setup)s.") % {
                "setup": euros(dividend_room(setup, balances))
            }
        case "insurance":
            for policy in economy.insurance.values():
                if covered := [economy.events[key].title for key in policy.events]:
                    yield (
                        _(
                            "%(policy)s\u00a0: %(premium)s par tour. Rembourse %(cover)s de\u00a0: "
                            "%(covered)s."
                        )
                        % {
                            "policy": policy.name,
                            "premium": euros(setup.flow(policy.premium)),
                            "cover": percent(policy.cover, 0),
                            "covered": " · ".join(covered),
                        }
                    )
