from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0007_trial_campaigns"),
    ]

    operations = [
        migrations.AddField(
            model_name="armour",
            name="description",
            field=models.CharField(
                blank=True, help_text="Whoever has one can read it.", max_length=500
            ),
        ),
        migrations.AddField(
            model_name="gear",
            name="description",
            field=models.CharField(
                blank=True, help_text="Whoever has one can read it.", max_length=500
            ),
        ),
        migrations.AddField(
            model_name="supply",
            name="description",
            field=models.CharField(
                blank=True, help_text="Whoever has one can read it.", max_length=500
            ),
        ),
        migrations.AddField(
            model_name="weapon",
            name="description",
            field=models.CharField(
                blank=True, help_text="Whoever has one can read it.", max_length=500
            ),
        ),
    ]
