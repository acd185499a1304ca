from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_portraits"),
    ]

    operations = [
        migrations.AddField(
            model_name="charactergift",
            name="in_fight",
            field=models.CharField(
                blank=True,
                choices=[
                    ("heals", "Heals"),
                    ("frees", "Ends fear and charm"),
                    ("reveals", "Shows a foe's powers"),
                    ("spares", "Makes a foe yield"),
                    ("ruling", "The referee rules"),
                ],
                max_length=20,
            ),
        ),
    ]
