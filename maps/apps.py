from django.apps import AppConfig


class MapsConfig(AppConfig):
    name = "maps"

    def ready(self) -> None:
        from encounters import ground
        from maps import upkeep  # noqa: F401  (it follows every command)
        from maps.ground import MappedGround

        ground.current = MappedGround()
