from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_receipt"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="device_link",
            field=models.CharField(
                help_text="Lets another device in as this guest.",
                max_length=40,
                null=True,
                unique=True,
            ),
        ),
    ]
