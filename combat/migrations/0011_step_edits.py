from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0010_broken_off"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="edits",
            field=models.JSONField(
                help_text="They turn the state after it into the one before.", null=True
            ),
        ),
    ]
