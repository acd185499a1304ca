from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0003_announcement"),
    ]

    operations = [
        migrations.AddField(
            model_name="secret",
            name="removed",
            field=models.BooleanField(default=False),
        ),
    ]
