from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0009_starter_powers"),
    ]

    operations = [
        migrations.AlterField(
            model_name="fight",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("won", "Victory"),
                    ("lost", "Defeat"),
                    ("stalemate", "Stalemate"),
                    ("escaped", "Escaped"),
                    ("spared", "Foes spared"),
                    ("surrendered", "Surrendered to the foes"),
                    ("fled", "Foes fled"),
                    ("broken_off", "Broken off"),
                ],
                max_length=20,
            ),
        ),
    ]
