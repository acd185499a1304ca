from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0002_seat_claim"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="announcement",
            field=models.JSONField(editable=False, null=True),
        ),
    ]
