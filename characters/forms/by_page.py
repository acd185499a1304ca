"""Which forms each page takes, in each game."""

from dataclasses import dataclass

from characters.forms import actions, bookmarks, details, items, portrait, roster, shop, transfer
from characters.forms.crusaders import actions as crusader_actions
from characters.forms.crusaders import checks as crusader_checks
from characters.forms.crusaders.details import CrusaderDetailsForm
from characters.forms.crusaders.items import FindArmourForm, FindSupplyForm, FindWeaponForm
from characters.forms.crusaders.skills import SkillsForm
from characters.forms.gamebook import actions as hero_actions
from characters.forms.gamebook import book
from characters.forms.gamebook.items import FindGearForm
from characters.forms.party import checks, corrections, grants, seating, secrets
from characters.pages.forms import ActionForm
from rules.models import Campaign

FormClasses = tuple[type[ActionForm], ...]

SHOP_FORMS: FormClasses = (shop.BuyForm, shop.ReturnForm, shop.EquipForm, items.DropForm)
SHEET_FORMS: FormClasses = (
    actions.AnswerCallForm,
    actions.ConditionForm,
    actions.CureForm,
    actions.DiceTrayForm,
    actions.MoneyForm,
    actions.NoteForm,
    actions.RedoForm,
    actions.StoryLineForm,
    actions.TimeForm,
    actions.UndoForm,
    bookmarks.BookmarkForm,
    bookmarks.ReturnToBookmarkForm,
    items.DropForm,
    items.GiveForm,
    items.GrantForm,
    items.QuietEquipForm,
    items.QuietUseForm,
    portrait.PortraitForm,
    portrait.RemovePortraitForm,
    roster.DeleteForm,
    transfer.CopyForm,
)
PLAYER_FORMS: FormClasses = (
    seating.AwayForm,
    seating.BringForm,
    seating.LeaveTableForm,
    seating.MakeHereForm,
)
REFEREE_FORMS: FormClasses = (
    *PLAYER_FORMS,
    checks.CallForm,
    checks.WithdrawCallForm,
    corrections.CorrectForm,
    grants.ClockForm,
    grants.GrantItemForm,
    grants.GrantLineForm,
    grants.GrantMoneyForm,
    grants.OpenShopForm,
    seating.AnswerClaimForm,
    seating.ApproveForm,
    seating.CloseForm,
    seating.HandOverForm,
    seating.InviteForm,
    seating.RemoveMemberForm,
    secrets.EditPrivateNoteForm,
    secrets.PrivateNoteForm,
    secrets.RemoveSecretForm,
    secrets.RestoreSecretForm,
    secrets.SecretRollForm,
)
HERO_FORMS: FormClasses = (
    details.DetailsForm,
    hero_actions.CheckForm,
    hero_actions.AcceptForm,
    hero_actions.CurseForm,
    hero_actions.PointsForm,
    hero_actions.TrainingForm,
    book.BookForm,
    book.SectionForm,
    FindGearForm,
)
CRUSADER_FORMS: FormClasses = (
    CrusaderDetailsForm,
    crusader_actions.FaithForm,
    crusader_actions.HitPointsForm,
    crusader_actions.IllusionForm,
    crusader_actions.LevelForm,
    crusader_actions.PowerForm,
    crusader_checks.CheckForm,
    crusader_checks.CounterRollForm,
    crusader_checks.GiftForm,
    crusader_checks.SeeThroughForm,
    FindArmourForm,
    FindSupplyForm,
    FindWeaponForm,
)
CRUSADER_GRANT_FORMS: FormClasses = (grants.GrantFaithForm, grants.GrantLevelForm)


@dataclass(frozen=True)
class GameForms:
    """The forms of the pages that differ between the games. A page without any does not exist."""

    sheet: FormClasses
    referee: FormClasses
    skills: FormClasses = ()


_GAMEBOOK = GameForms(sheet=(*SHEET_FORMS, *HERO_FORMS), referee=REFEREE_FORMS)
_CRUSADERS = GameForms(
    sheet=(*SHEET_FORMS, *CRUSADER_FORMS),
    referee=(*REFEREE_FORMS, *CRUSADER_GRANT_FORMS),
    skills=(SkillsForm,),
)


def forms_of(campaign: Campaign) -> GameForms:
    return _GAMEBOOK if campaign.is_gamebook else _CRUSADERS
