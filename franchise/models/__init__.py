from franchise.models.books import CashRow, Franchise, FrontPage, Installed, Pastime, Proposal, Ware
from franchise.models.content import Activity, Bill, Creditor, Headline, Price, Upgrade

__all__ = [
    "Activity",
    "Bill",
    "CashRow",
    "Creditor",
    "Franchise",
    "FrontPage",
    "Headline",
    "Installed",
    "Pastime",
    "Price",
    "Proposal",
    "Upgrade",
    "Ware",
]
