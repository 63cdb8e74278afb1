from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, WaitPage, models


class C(BaseConstants):
    NAME_IN_URL = "market"
    PLAYERS_PER_GROUP = 8
    NUM_ROUNDS = 6


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


class Player(BasePlayer):
    price = models.FloatField(min=1)
    production = models.IntegerField(min=0)
    marketing = models.IntegerField(min=0)
    profit = models.FloatField()


class Decide(Page):
    form_model = "player"
    form_fields = ["price", "production", "marketing"]


class Wait(WaitPage):
    @staticmethod
    def after_all_players_arrive(group):
        for player in group.get_players():
            player.profit = (player.price - 38) * player.production - player.marketing


class Results(Page):
    pass


page_sequence = [Decide, Wait, Results]
