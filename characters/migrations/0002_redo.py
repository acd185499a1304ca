from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="journalentry",
            name="reverses",
            field=models.PositiveBigIntegerField(
                help_text="For an undo, the number of the entry that it took back.", null=True
            ),
        ),
    ]
