from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0003_known_as"),
    ]

    operations = [
        migrations.AddField(
            model_name="band",
            name="scale",
            field=models.CharField(
                blank=True,
                choices=[("double", "Double"), ("half", "Half, rounded down")],
                help_text="Of weapon damage.",
                max_length=10,
            ),
        ),
    ]
